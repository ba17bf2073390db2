"""The experiment of Nieuwazny, Nowakowski, Ptaszynski and Masui 2022, for any verifier and any dated corpus."""
