"""Chat exports: one document for each sender, one message a line."""
