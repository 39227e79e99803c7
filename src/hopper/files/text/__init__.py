"""Bill text: clean words from XML, HTML, PDF and plain text, and the changes between two versions. All pure."""
