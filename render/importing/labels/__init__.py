"""All three readers use this package to reduce a label to the plain text that its tool shows."""
