"""The BERT cross-encoder of Nieuwazny and others (2022), which users train on their own dated documents."""
