"""Who wrote it: the default attributor, Delta, and what they share."""
