"""Score unscored pull-downs, and make a screen of them."""
