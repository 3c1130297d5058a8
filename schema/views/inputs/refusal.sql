-- Stops a query with a message for the user.
CREATE MACRO refuse(message) AS error('ppidb refuses: ' || message);
