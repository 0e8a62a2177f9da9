import { expect, test } from "vitest";
import { chooseLeader } from "./leader.js";

const node = (nodeId, leader, term, setId = "set") => ({ report: { nodeId, leader, term, setId } });
const down = { report: undefined };

test.each([
  ["the only one that leads", [node("a", false, 3), node("b", true, 3), down], "b"],
  ["the later term, while the deposed one has yet to notice", [node("a", true, 3), node("b", true, 4)], "b"],
  ["one node under two names", [node("a", true, 0), node("a", true, 0)], "a"],
  ["neither of two in the same term", [node("a", true, 0), node("b", true, 0)], undefined],
  ["neither of two different sets", [node("a", true, 9), node("b", true, 2, "other")], undefined],
  ["no follower, however alone", [node("a", false, 3), down], undefined],
])("it takes %s", (_, nodes, expected) => {
  for (const order of [nodes, nodes.toReversed()]) expect(chooseLeader(order).leader?.report?.nodeId).toBe(expected);
});
