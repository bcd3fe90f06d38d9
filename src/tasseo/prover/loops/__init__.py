"""Guessing what loops and recursive methods keep true. No guess is trusted until it is proved."""
