"""Round robins and knockouts, whose fixtures are filled by ordinary matches."""
