within Earthrise;
package Internal "Parts of the blocks, which may change between releases"
end Internal;
