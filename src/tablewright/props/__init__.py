"""Things that several games keep on their tables. Like rules, they do no I/O."""
