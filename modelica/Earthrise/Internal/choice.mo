within Earthrise.Internal;
function choice "One of some words. A subscript would fix its parameter when the model is compiled"
  input String words[:];
  input Integer index;
  output String word;
algorithm
  word := words[index];
  annotation (Inline=false);
end choice;
