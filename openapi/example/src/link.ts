// A bad link, for trying an app out.

/** A `fetch` that loses a `share` of requests on the way there, and as many replies after the server has acted. */
export function dropping(share: number): typeof fetch {
  return async (url, init) => {
    if (Math.random() < share) throw new Error("the request was lost");
    const response = await fetch(url, init);
    if (Math.random() >= share) return response;
    await response.arrayBuffer();
    throw new Error("the reply was lost");
  };
}
