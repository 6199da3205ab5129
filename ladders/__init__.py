"""Game-night ratings, ranks and head-to-head, and the pages that show plays with them."""
