// The address's fragment, which names the page: `#/<page>/<id>?<query>`.

export function address() {
  const [path, query] = location.hash.split('?');
  const [, page = '', id = ''] = path.split('/');
  // The id goes into the paths of requests, so it may not hold anything that would lead elsewhere.
  return { page, id: id.replace(/[^\w-]/g, ''), query: new URLSearchParams(query) };
}

/** Opens the present page afresh. */
export const reopenPage = () => dispatchEvent(new Event('hashchange'));

/** The account page's address, from which signing in leads back to the present page. */
export function accountAddress() {
  const { page } = address();
  if (page === 'account') return location.hash;
  return page ? `#/account?${new URLSearchParams({ next: location.hash })}` : '#/account';
}
