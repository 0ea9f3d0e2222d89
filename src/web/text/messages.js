// The words of messages and reports.

export const en = { messages: 'Messages' };

/** @type {typeof en} */
export const ru = { messages: 'Сообщения' };
