"""Did one person write both: the default verifier, Impostors and LambdaG."""
