"""What a published site runs in its worker. Besides the page, it imports as little as it can."""
