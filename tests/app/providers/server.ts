/** A model server on loopback. `answer` gets each request and its number, and gives a body or a `Response`. */
export function serve(answer) {
  const requests = [], closing = Promise.withResolvers();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const seen = { path: new URL(request.url).pathname, headers: new Headers(request.headers) };
    seen.body = await request.json();
    const given = await Promise.race([answer(seen, requests.push(seen)), closing.promise]);
    return given instanceof Response ? given : Response.json(given);
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    requests,
    async [Symbol.asyncDispose]() {
      closing.resolve({});
      await server.shutdown();
    },
  };
}
