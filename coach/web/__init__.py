"""The coach's pages and panel."""
