"""What follows from all rolls and picks: odds, holes and differences. It gives data, never words."""
