"""Training and scoring the nullness model on libraries that people have annotated."""
