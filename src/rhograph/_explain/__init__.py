"""The three problems in words, and as a page to step through."""
