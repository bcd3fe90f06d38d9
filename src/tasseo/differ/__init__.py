"""`diff`: what two versions of a program do differently, each with a witness."""
