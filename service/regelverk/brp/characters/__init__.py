"""Creating, converting, importing and advancing characters."""
