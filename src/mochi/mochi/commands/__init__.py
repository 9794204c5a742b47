"""Each `*_cli` declares commands and loads quickly. What they hand over to is imported only when one is run."""
