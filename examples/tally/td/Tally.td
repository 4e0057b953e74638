include "tally/TallyOps.td"
include "tally/TallyToCore.td"
