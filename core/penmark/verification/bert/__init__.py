"""The BERT verifier that ships: a frozen multilingual BERT, and a head of our own."""
