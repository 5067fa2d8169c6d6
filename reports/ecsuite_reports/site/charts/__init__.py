"""Charts, drawn by matplotlib as SVG."""
