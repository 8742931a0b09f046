"""What an editor does with a report: the list of fixes, rulings on claims, and the sign-off."""
