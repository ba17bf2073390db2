"""E-mail: EML, mbox and Outlook MSG, reduced to the sender's own words."""
