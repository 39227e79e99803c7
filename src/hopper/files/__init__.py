"""From bytes to values: decoding, spreadsheets, packed files and the text of documents."""
