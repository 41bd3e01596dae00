export const sourceSettings = {};
