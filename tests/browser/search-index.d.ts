// What the generated search-index.js gives search.js.
declare const searchIndex: Entry[];
