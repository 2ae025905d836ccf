"""A published site runs this package in its web worker. Besides the page, it imports as little as it can."""
