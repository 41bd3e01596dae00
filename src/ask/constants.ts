/** Tells a waiting `ask` workflow that an approval has been decided. */
export const DECIDED_SIGNAL = "approvalDecided";
