// A toy game on boardgame.io, with its default settings: node server.js RECORDS [FOLDER]
// Players take turns to roll a die and add it to one record. With a folder, matches are kept in its file store.
const http = require("node:http");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const [records, dir] = process.argv.slice(2);
const record = (_, n) => ({ id: `trait-${n}`, name: `The trait numbered ${n}`, grade: 0, row: n % 10, spent: false });
const toy = {
  name: "toy",
  setup: () => ({ records: Array.from({ length: Number(records) }, record) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    roll: ({ G, random }, n) => {
      G.records[n % G.records.length].grade += random.D6();
    },
  },
};

// Its own way to start listens on every interface.
const listen = http.Server.prototype.listen;
http.Server.prototype.listen = function (port, ready) {
  return listen.call(this, port, "127.0.0.1", ready);
};
// The file store sweeps for expired files every two minutes, and crashes if it reads one that is half written.
const persist = require("node-persist");
const init = persist.init;
persist.init = (options) => init({ ...options, expiredInterval: 0 });

console.log = () => {};
Server({ games: [toy], origins: [Origins.LOCALHOST], db: dir && new FlatFile({ dir }) })
  .run(0)
  .then(({ appServer }) => process.stdout.write(`${appServer.address().port}\n`));
