"""Late taps: those that reach a score sheet after it has been finished or abandoned."""
