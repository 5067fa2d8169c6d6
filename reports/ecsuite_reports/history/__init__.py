"""Earlier runs, and the trends in them."""
