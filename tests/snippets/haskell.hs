module Main where

{- REMARK: sorts numbers
   through a search tree. -}
data ZzTree = ZzLeaf | ZzNode ZzTree Int ZzTree

zzInsert :: Int -> ZzTree -> ZzTree
zzInsert zzNew ZzLeaf = ZzNode ZzLeaf zzNew ZzLeaf
zzInsert zzNew (ZzNode zzLeft zzValue zzRight) =
  if zzNew < zzValue
    then ZzNode (zzInsert zzNew zzLeft) zzValue zzRight
    else ZzNode zzLeft zzValue (zzInsert zzNew zzRight)

-- REMARK: an in-order walk
zzFlatten :: ZzTree -> [Int]
zzFlatten ZzLeaf = []
zzFlatten (ZzNode zzLeft zzValue zzRight) =
  zzFlatten zzLeft ++ [zzValue] ++ zzFlatten zzRight

main :: IO ()
main = do
  zzLine <- getLine
  let zzTree = foldr (zzInsert . read) ZzLeaf (words zzLine)
  putStrLn "The smallest five:"
  mapM_ print (take 5 (zzFlatten zzTree)) -- REMARK: one on each line
