// An MCP server on stdio, whose tools only say that they ran.
const tool = (name, annotations) => ({ name, inputSchema: { type: 'object', properties: {} }, annotations });
const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'test', version: '1' },
  }),
  'tools/list': () => ({
    tools: [
      tool('look', { readOnlyHint: true }),
      tool('add', { destructiveHint: false, openWorldHint: false }),
      tool('wipe'),
    ],
  }),
  'tools/call': ({ name }) => ({ content: [{ type: 'text', text: `RAN ${name}` }] }),
};

require('node:readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: answers[method]?.(params) ?? {} }));
  });
