// Drop Dead on boardgame.io, the peer of the viewers benchmark.
const { Server, Origins } = require("boardgame.io/server");

const game = {
  name: "dice",
  setup: () => ({ dice: [], live: 5, points: 0, total: 0 }),
  moves: {
    roll({ G, random }) {
      G.dice = random.D6(G.live);
      const survivors = G.dice.filter((face) => face !== 2 && face !== 5);
      if (survivors.length === G.live) G.points += G.dice.reduce((sum, face) => sum + face);
      G.live = survivors.length;
      if (!G.live) Object.assign(G, { live: 5, points: 0, total: G.total + G.points });
    },
  },
  disableUndo: true,
};

Server({ games: [game], origins: [Origins.LOCALHOST] }).run(Number(process.argv[2]), () =>
  console.log("ready"),
);
