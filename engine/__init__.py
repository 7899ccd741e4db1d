"""The Tumblebox engine: packs, rules, the shell and the command line."""
