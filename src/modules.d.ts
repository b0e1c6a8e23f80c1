declare module '*.hbs' {
  const render: (context: object) => string;
  export default render;
}

declare module 'virtual:guard-script' {
  const script: string;
  export default script;
}
