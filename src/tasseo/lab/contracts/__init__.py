"""Labelling libraries with the explorer, and training and scoring the judge of contracts."""
