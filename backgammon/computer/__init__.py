"""The computer opponent. It sees a game's `State`, and so never the seed of its dice."""
