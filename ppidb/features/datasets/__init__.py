"""Networks, annotations and filters, frozen together."""
