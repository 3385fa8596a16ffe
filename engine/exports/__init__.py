"""What users take away: tables, reports and scripts."""
