"""The limit on an upload, whether of hand histories or of a data file."""

LARGEST_UPLOAD = 20 * 2**20
TOO_LARGE = "That is past the limit of 20 MB for one upload. Send it in smaller parts."
