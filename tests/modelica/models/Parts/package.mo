package Parts "A library that holds a file"
end Parts;
