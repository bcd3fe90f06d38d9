"""Running Java: finding the JDK, rewriting and compiling sources, and the JVMs that run them."""
