"""What follows from all rolls and picks: odds, holes, differences, and examples."""
