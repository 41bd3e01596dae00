import { randomFor } from "./seeded-random.js";
import type { Absence } from "../../../football/matches/absences.js";

/** Invented, and roughly from strongest to weakest. */
export const CLUBS = `Ashmere City|Port Calder|Kingsmoor United|Redwater Athletic|Northgate Rovers
Eastmarch Town|Ironbrook|Saltby Harbour|Wexmoor Albion|Thornfield Wanderers|Larkhaven|Dunmarrow County
Oakhollow Rangers|Greywick|Fenbridge Town|Stonereach|Millhythe United|Bramblewood|Westerholt Park
Copperdale`.split(/[|\n]/);

const SURNAMES =
  `Aldren Brask Corvell Dunmere Elstow Farrick Galden Harnett Iverly Jorund Kestrin Lomar
Marrec Norvane Orlen Pellow Quarrie Rendal Sorvik Tarrant Ulmer Voskin Wendle Yarrow`.split(/\s+/);
const POSITIONS = "GK DEF DEF DEF DEF MID MID MID FWD FWD FWD GK DEF DEF MID MID FWD".split(" ");
const XG_SHARES: Record<string, number> = { GK: 0, DEF: 0.03, MID: 0.08, FWD: 0.19 };
const INJURIES = ["Hamstring injury", "Knee injury", "Ankle injury", "Calf injury", "Illness"];
const STARTERS = 11;
const ROUNDS_A_SPELL = 3;
const INJURY_CHANCE = 0.08;
const BAN_CHANCE = 0.012;

/** Logarithms of the factors by which a club scores more, and concedes less, than the average. */
export function strengthOf(club: number, year: number): { attack: number; defence: number } {
  const standing = 0.36 - (0.66 * club) / (CLUBS.length - 1);
  const style = randomFor("style", club).normal(0.08);
  const season = randomFor("season", club, year);
  return {
    attack: standing + style + season.normal(0.08),
    defence: 0.8 * standing - style + season.normal(0.08),
  };
}

function player(club: number, shirt: number): Omit<Absence, "status" | "reason"> {
  const position = POSITIONS[shirt]!;
  const starts = shirt < STARTERS;
  const initial = String.fromCharCode(65 + ((club * 3 + shirt * 5) % 20));
  return {
    name: `${initial}. ${SURNAMES[(club * 5 + shirt * 7) % SURNAMES.length]!}`,
    position,
    chance_of_playing: 0,
    minutes_share: (starts ? 92 - shirt * 2 : 50 - shirt * 2) / 100,
    xg_share: starts ? XG_SHARES[position]! : 0.01,
  };
}

/** Injuries last a spell of rounds, and end in a doubt. Bans last one round. */
export function absencesOf(club: number, year: number, round: number): Absence[] {
  const spell = randomFor("injuries", club, year, Math.floor((round + club) / ROUNDS_A_SPELL));
  const recovering = (round + club) % ROUNDS_A_SPELL === ROUNDS_A_SPELL - 1;
  const bans = randomFor("bans", club, year, round);
  return POSITIONS.flatMap((_, shirt): Absence[] => {
    const [injured, banned] = [spell.uniform() < INJURY_CHANCE, bans.uniform() < BAN_CHANCE];
    const reason = INJURIES[(shirt + club + year) % INJURIES.length]!;
    const who = player(club, shirt);
    if (banned) return [{ ...who, status: "suspended", reason: "Yellow cards" }];
    if (!injured) return [];
    return recovering
      ? [{ ...who, status: "doubtful", reason, chance_of_playing: 0.5 }]
      : [{ ...who, status: "injured", reason }];
  });
}
