import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwind()],
  build: { outDir: "../dist/web", emptyOutDir: true },
  // For `npx vite web`, beside a running `npm start`.
  server: { proxy: { "/api": { target: "http://127.0.0.1:3000" } } },
});
