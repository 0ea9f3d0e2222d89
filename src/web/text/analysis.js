// The words of a match's analysis.

export const en = { analysis: 'Analysis' };

/** @type {typeof en} */
export const ru = { analysis: 'Анализ' };
