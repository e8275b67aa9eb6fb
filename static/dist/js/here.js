import{one as t}from"./shared.js";import{connect as o}from"./shared.js";o(String(t("[data-calls]").dataset.calls),{callsOnly:!0});
