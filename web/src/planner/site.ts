// The planner as a page of the players' site.
export {};
