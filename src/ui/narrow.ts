/** Latin letters, punctuation and the screen's own symbols: one code unit, one character and one column each. */
export const ALL_NARROW = /^[ -~\u00a0-\u00ac\u00ae-\u024f\u2010-\u2027‹›€←↑→↓│└◆◇❯✓▲●○◐◓◑◒]*$/;
